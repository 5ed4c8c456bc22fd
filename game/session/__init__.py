"""The runs behind the window, and the pictures of them that it draws. No pygame here."""
