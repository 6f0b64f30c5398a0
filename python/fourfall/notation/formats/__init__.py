"""One small reader for each file format. Each turns blocks of text into drafts."""
