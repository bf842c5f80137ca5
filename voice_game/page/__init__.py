"""The picture table: a page that shows the game and the story shelf."""
