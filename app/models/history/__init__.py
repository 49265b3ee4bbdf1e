"""Reading back the stored attempts: lists, figures and reports."""
