"""The shell around the lessons: navigation, the address and lesson files."""

from centroid_lab.app.site.first_picture import first_picture as first_picture
from centroid_lab.app.site.site import Site as Site
from centroid_lab.app.site.site import build_app as build_app
