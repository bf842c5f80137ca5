"""Stories as files to give away: sound, film, book, story box and backup. Internal."""
