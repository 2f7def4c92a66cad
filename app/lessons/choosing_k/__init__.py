"""The lesson on choosing K."""

from centroid_lab.app.lessons.choosing_k.lesson import ChoosingKLesson as ChoosingKLesson
