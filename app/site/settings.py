"""What a link says about the page as a whole."""

import param

from centroid_lab.app.lessons.catalogue import LESSONS
from centroid_lab.app.state.saved import SavedState


class Settings(SavedState):
    linked = ("lesson", "embed", "present", "theme", "hide", "prompt")

    lesson: param.Selector[str] = param.Selector(objects=list(LESSONS))
    embed = param.Boolean(False)
    present = param.Boolean(False)
    theme: param.Selector[str] = param.Selector(objects=["auto", "light", "dark"])
    hide = param.String("", doc="Comma-separated names from the lesson's `hideable`.")
    prompt = param.String("", doc="A teacher's words, shown as plain text.")

    def save(self) -> dict[str, str]:
        """Only what differs from a plain page."""
        return {
            name: text
            for name, text in super().save().items()
            if name == "lesson" or getattr(self, name) != self.param[name].default
        }
