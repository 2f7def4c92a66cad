"""What a learner has done. Nothing here knows about Panel or Bokeh."""
