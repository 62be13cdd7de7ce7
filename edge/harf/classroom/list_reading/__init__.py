"""From a teacher's file to its words: files give sheets, sheets give columns, and cells give entries."""
