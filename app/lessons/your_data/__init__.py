"""The lesson on the learner's own table."""

from centroid_lab.app.lessons.your_data.lesson import YourDataLesson as YourDataLesson
