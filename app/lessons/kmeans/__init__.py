"""The first lesson: place centroids, and step to convergence."""

from centroid_lab.app.lessons.kmeans.lesson import KMeansLesson as KMeansLesson
