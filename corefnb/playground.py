"""Type a text, choose a method, drag the radius."""

import inspect
from html import escape
from typing import Any

import ipywidgets as widgets

from corefnb.api import resolve
from corefnb.errors import CorefError
from corefnb.methods import METHODS, options_of
from corefnb.resolver import linear, network
from corefnb.resolver.schemes import DEFAULT_SCHEME
from corefnb.text.tokens import tokenize

_TUNED = {"refined": linear.fitted, "learned": network.settings}


def default_of(method: str, option: str) -> float:
    """What `resolve` uses when the option is left out."""
    if method in _TUNED:
        return float(_TUNED[method]()[DEFAULT_SCHEME][option])
    return float(inspect.signature(METHODS[method]).parameters[option].default)


def playground(text: str, method: str = "cardie-wagstaff") -> Any:
    """A widget that resolves again at each change. It needs a running kernel."""
    options_of(method)  # refuses an unknown one
    box = widgets.Textarea(text, rows=5, layout={"width": "98%"})
    choice = widgets.Dropdown(options=list(METHODS), value=method, description="method")
    sliders = {
        "radius": widgets.FloatSlider(min=0, max=25, step=0.5, description="radius"),
        "threshold": widgets.FloatSlider(min=0, max=1, step=0.01, description="threshold"),
    }
    status, view = widgets.Label(), widgets.HTML()

    def update(_: object = None) -> None:
        used = {name: s.value for name, s in sliders.items() if name in options_of(choice.value)}
        status.value = "Working…"
        try:
            view.value = resolve(tokenize(box.value), choice.value, **used)._repr_html_()
        except CorefError as error:
            view.value = escape(str(error))
        finally:
            status.value = ""

    def start_method(_: object = None) -> None:
        for name, slider in sliders.items():
            slider.unobserve(update, "value")
            is_used = name in options_of(choice.value)
            slider.layout.display = None if is_used else "none"
            if is_used:
                slider.value = default_of(choice.value, name)
            slider.observe(update, "value")
        update()

    for control in (box, *sliders.values()):
        control.observe(update, "value")
    choice.observe(start_method, "value")
    start_method()
    controls = widgets.HBox([choice, *sliders.values(), status], layout={"flex_flow": "row wrap"})
    return widgets.VBox([box, controls, view])
