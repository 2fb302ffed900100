"""A saved plan as a calendar, web page, spreadsheet, Markdown or JSON."""
