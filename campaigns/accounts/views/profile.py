"""What a player does to their own account."""

from copy import copy

from axes.utils import reset as forget_failed_sign_ins
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts.forms import ApiTokenForm, DeleteAccountForm, PasswordChangeForm, ProfileForm
from campaigns.accounts.models import ApiToken
from campaigns.accounts.requests import SignedInRequest


def profile(request: SignedInRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=copy(request.user))
    if form.is_valid():
        form.instance.save(update_fields=form.fields)
        messages.success(request, "Your profile is saved.")
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


def change_password(request: SignedInRequest) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        request.user.reset_links.all().delete()
        messages.success(request, "Your password is changed, and your other devices are signed out.")
        return redirect("profile")
    return render(request, "accounts/change_password.html", {"form": form})


@never_cache
def api_tokens(request: SignedInRequest) -> HttpResponse:
    form = ApiTokenForm(request.POST if request.method == "POST" else None)
    new_token = ""
    if form.is_valid():
        # No redirect: to outlast one, the token would have to be stored.
        new_token = ApiToken.issue(request.user, **form.cleaned_data)
        form = ApiTokenForm()
    context = {"form": form, "new_token": new_token, "tokens": request.user.api_tokens.all()}
    return render(request, "accounts/api_tokens.html", context)


@require_POST
def revoke_api_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.api_tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token.label}” no longer works.")
    return redirect("api-tokens")


def delete_account(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        user.delete()
        forget_failed_sign_ins(username=user.username)
        logout(request)
        messages.success(request, "Your account and everything in it are deleted.")
        return redirect("login")
    return render(request, "accounts/delete_account.html", {"form": form})
