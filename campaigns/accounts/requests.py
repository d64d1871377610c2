from django.http import HttpRequest

from campaigns.accounts.models import User


class SignedInRequest(HttpRequest):
    """For annotations: what a view gets unless it is marked `login_not_required`."""

    user: User
