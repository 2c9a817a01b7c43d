"""Type a text, choose a method, drag the radius."""

from html import escape
from typing import Any

import ipywidgets as widgets

from corefnb.api import resolve
from corefnb.errors import CorefError
from corefnb.methods import METHODS, options_of


def playground(text: str, method: str = "cardie-wagstaff") -> Any:
    """A widget that resolves again at each change. It needs a running kernel."""
    box = widgets.Textarea(text, rows=5, layout={"width": "98%"})
    choice = widgets.Dropdown(options=list(METHODS), value=method, description="method")
    sliders = {
        "radius": widgets.FloatSlider(4, min=0, max=25, step=0.5, description="radius"),
        "threshold": widgets.FloatSlider(0.4, min=0, max=1, step=0.05, description="threshold"),
    }
    view = widgets.HTML()

    def update(_: object = None) -> None:
        used = {name: s.value for name, s in sliders.items() if name in options_of(choice.value)}
        for name, slider in sliders.items():
            slider.layout.display = None if name in used else "none"
        try:
            view.value = resolve(box.value, choice.value, **used)._repr_html_()
        except CorefError as error:
            view.value = escape(str(error))

    for control in (box, choice, *sliders.values()):
        control.observe(update, "value")
    update()
    return widgets.VBox([box, widgets.HBox([choice, *sliders.values()]), view])
