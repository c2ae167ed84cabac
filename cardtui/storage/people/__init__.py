"""The people who play at this computer, `people.json`, and which games belong to whom."""
