from urllib.parse import urlencode

import pytest
from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict

from config import long_forms


@pytest.mark.parametrize("shift", range(4))
def test_a_long_form_reads_as_django_would_read_it(shift):
    fields = [("line", "x" * shift + "🔥 é+%&=\n" * 9000), ("face", "1"), ("face", ""), ("名", "a")]
    body = urlencode(fields).encode() + b"&&bare&bad=%zz%ff%"

    assert list(long_forms.read(body).lists()) == list(QueryDict(body).lists())


def test_too_many_fields_are_refused():
    with pytest.raises(TooManyFieldsSent):
        long_forms.read(b"a=1&" * 13_000)
