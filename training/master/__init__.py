"""Learning the evaluation of `master`: `python -m training.master`."""
