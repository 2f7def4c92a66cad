"""The lesson on clustering things that have distances but no coordinates."""

from centroid_lab.app.lessons.anything.lesson import AnythingLesson as AnythingLesson
