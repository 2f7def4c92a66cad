"""The lessons, in the order that they are taught. Each is imported when it is first opened."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from centroid_lab.app.lessons.lesson import Lesson
from centroid_lab.app.ui.page import Page


@dataclass(frozen=True)
class Entry:
    title: str
    question: str  # leads the learner on from the lesson before
    module: str
    class_name: str

    def build(self, page: Page) -> Lesson[Any]:
        module = import_module(f"centroid_lab.app.lessons.{self.module}")
        lesson: Lesson[Any] = getattr(module, self.class_name)(page)
        return lesson


LESSONS = {
    "kmeans": Entry("K-means", "How does k-means find groups?", "kmeans", "KMeansLesson"),
    "starts": Entry("Starts", "Why does the start matter?", "starts", "StartsLesson"),
    "choosing-k": Entry(
        "Choosing K", "How many clusters are there?", "choosing_k", "ChoosingKLesson"
    ),
    "beyond-means": Entry(
        "Beyond means", "When is the mean the wrong centre?", "beyond_means", "BeyondMeansLesson"
    ),
    "anything": Entry(
        "Anything", "How do you cluster words and sets?", "anything", "AnythingLesson"
    ),
    "roles": Entry(
        "Roles", "Can clustering tidy up a company’s permissions?", "roles", "RolesLesson"
    ),
    "preparing": Entry(
        "Preparing", "What must happen to data first?", "preparing", "PreparingLesson"
    ),
    "your-data": Entry("Your data", "What is in your own file?", "your_data", "YourDataLesson"),
}
