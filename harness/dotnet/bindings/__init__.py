"""The members of the game that C# can use. Every module here is loaded; `faces.py` describes their form."""
