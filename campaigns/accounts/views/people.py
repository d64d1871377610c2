"""The admin's page of who plays here. To anyone else it does not exist."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts import links
from campaigns.accounts.forms import InvitationForm
from campaigns.accounts.models import OneTimeLink, User
from campaigns.accounts.requests import SignedInRequest

Purpose = OneTimeLink.Purpose


@never_cache
def people(request: SignedInRequest) -> HttpResponse:
    _admins_only(request)
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        note = form.cleaned_data["note"]
        path = OneTimeLink.issue(Purpose.INVITATION, note=note)
        return _hand_over(request, f"An invitation for {note}" if note else "An invitation", path)
    context = {
        "form": form,
        "people": User.objects.order_by("username"),
        "links": OneTimeLink.objects.open().exclude(purpose=Purpose.FIRST_ADMIN).select_related("user"),
        "open_sign_up": settings.OPEN_SIGN_UP,
    }
    return render(request, "accounts/people.html", context)


@require_POST
@never_cache
def issue_reset_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    _admins_only(request)
    person = get_object_or_404(User, pk=user_id, is_active=True)
    person.reset_links.all().delete()
    path = OneTimeLink.issue(Purpose.RESET, user=person)
    return _hand_over(request, f"A password reset for {person.username}", path)


@require_POST
def withdraw_link(request: SignedInRequest, link_id: int) -> HttpResponse:
    _admins_only(request)
    OneTimeLink.objects.filter(pk=link_id).delete()
    messages.success(request, "That link no longer works.")
    return redirect("people")


def _admins_only(request: SignedInRequest) -> None:
    if not request.user.is_superuser:
        raise Http404


def _hand_over(request: SignedInRequest, title: str, path: str) -> HttpResponse:
    url = links.absolute_url(request, path)
    context = {"title": title, "url": url, "reach": links.reach(url), "days": OneTimeLink.LIFETIME.days}
    return render(request, "accounts/new_link.html", context)
