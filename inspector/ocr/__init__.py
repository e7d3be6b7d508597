"""Text recognition. All modules except `scripts` and `languages` load numpy and OpenCV, so import them lazily."""
