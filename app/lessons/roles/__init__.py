"""The case study: tidying up a company's permissions."""

from centroid_lab.app.lessons.roles.lesson import RolesLesson as RolesLesson
