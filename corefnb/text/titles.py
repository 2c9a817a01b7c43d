"""The titles that come before a name. The tokenizer and the features share this one list."""

from typing import Literal

Implied = Literal["MASC", "FEM", "EITHER"]

# Each title, and after a colon the forms that may be written with a full stop.
_LISTED: dict[Implied, str] = {
    "MASC": "mister:mr messieurs:messrs sir lord king prince father:fr uncle monsieur herr duke "
    "count",
    "FEM": "mrs:mrs miss:ms madam madame:mme mademoiselle:mlle lady dame queen princess sister "
    "aunt duchess countess",
    "EITHER": "mx:mx doctor:dr professor:prof reverend:rev honourable:hon senator:sen rep:rep "
    "governor:gov general:gen colonel:col lieutenant:lt sergeant:sgt captain:capt commander:cmdr "
    "admiral:adm major:maj inspector:insp detective:det superintendent:supt president:pres "
    "councillor:cllr judge justice mayor minister officer nurse coach chef",
}
_FORMS = [(entry.split(":"), gender) for gender, row in _LISTED.items() for entry in row.split()]

TITLES: dict[str, Implied] = {form: gender for forms, gender in _FORMS for form in forms}
LONG_TITLES = {forms[0]: forms[1] for forms, _ in _FORMS if forms[1:]}  # to their short forms
ABBREVIATED = "|".join(short.capitalize() for short in LONG_TITLES.values())
