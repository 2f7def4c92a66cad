"""The lesson on medians, medoids and modes."""

from centroid_lab.app.lessons.beyond_means.lesson import BeyondMeansLesson as BeyondMeansLesson
