"""The second lesson: where k-means ends depends on where it starts."""

from centroid_lab.app.lessons.starts.lesson import StartsLesson as StartsLesson
