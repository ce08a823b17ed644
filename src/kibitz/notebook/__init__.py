"""Kibitz in notebooks: pictures in HTML, and pandas DataFrames."""
