"""From scores to tables, figures and the HTML report. Private."""
