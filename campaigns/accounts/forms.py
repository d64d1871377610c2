from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth

from campaigns.accounts.models import ApiToken, OneTimeLink, User
from config.forms import MergingForm


@cache
def time_zones() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return {zone: zone.replace("_", " ") for zone in ["UTC", *zones]}


class PlainPasswordHelp(forms.BaseForm):
    """Puts one short hint in place of Django's list of password rules."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if name.endswith("password1"):
                field.help_text = "At least 8 characters. A few unrelated words make a good one."
            elif name.endswith("password2"):
                field.label, field.help_text = "The same again", ""


class SignInForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match. Capital letters count in both.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With single sign-on, its button comes first.
        self.fields["username"].widget.attrs["autofocus"] = not settings.OIDC


class SignUpForm(PlainPasswordHelp, auth.UserCreationForm):
    # Filled in by the browser. The user can change it in their profile.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput(attrs={"data-own-time-zone": True}))

    class Meta:
        model = User
        fields = ["username", "time_zone"]
        field_classes = {"username": auth.UsernameField}
        help_texts = {"username": "Letters and digits, with no spaces."}

    def clean_time_zone(self) -> str:
        guess: str = self.cleaned_data["time_zone"]
        return guess if guess in time_zones() else "UTC"


class NewcomerForm(SignUpForm):
    """For someone whom single sign-on has vouched for."""

    password1 = password2 = None  # type: ignore[assignment]

    def set_password_and_save(self, user: User, *args: Any, **kwargs: Any) -> User:
        user.set_unusable_password()
        return user


class SetPasswordForm(PlainPasswordHelp, auth.SetPasswordForm):
    pass


class PasswordChangeForm(PlainPasswordHelp, auth.PasswordChangeForm):
    pass


class ProfileForm(MergingForm, forms.ModelForm):
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Dates and times are shown in it.")

    class Meta:
        model = User
        fields = ["display_name", "time_zone", "theme"]


class ApiTokenForm(forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["label", "read_only"]
        labels = {"label": "What is the token for?", "read_only": "Read-only"}
        help_texts = {"read_only": "It can read and export your campaigns, but not play."}


class InvitationForm(forms.ModelForm):
    class Meta:
        model = OneTimeLink
        fields = ["note"]
        labels = {"note": "Who is it for?"}
        help_texts = {"note": "Optional. Only admins see this."}


class OwnPasswordForm(forms.Form):
    password = forms.CharField(
        label="Your Lonefire password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class UsernameField(forms.CharField):
    """Names another account on this server, which is its cleaned value."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"})
        super().__init__(max_length=150, widget=widget, **kwargs)

    def clean(self, value: Any) -> User:
        name, users = User.normalize_username(super().clean(value)), User.objects.filter(is_active=True)
        if found := users.filter(username=name).first() or users.filter(username__iexact=name).first():
            return found
        raise forms.ValidationError(
            f"Nobody here signs in as “{name}”. Check the spelling, or give them a link instead."
        )


class DeleteAccountForm(OwnPasswordForm):
    username = forms.CharField(label="Type your username", widget=forms.TextInput({"autocapitalize": "none"}))

    for_everyone = forms.BooleanField(
        label="Delete those campaigns for their other players too",
        error_messages={"required": "Hand those campaigns over first, or tick this."},
    )

    def __init__(self, user: User, *args: Any, has_guests: bool = False, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        del self.fields["username" if user.has_usable_password() else "password"]
        if not has_guests:
            del self.fields["for_everyone"]

    def clean_username(self) -> None:
        if self.cleaned_data["username"] != self.user.username:
            raise forms.ValidationError("That is not your username.")

    def clean(self) -> None:
        others = User.objects.filter(is_active=True).exclude(pk=self.user.pk)
        if self.user.is_superuser and others.exists() and not others.filter(is_superuser=True).exists():
            raise forms.ValidationError(
                "You are the only admin, and others play here. "
                "First give one of them staff and superuser status, under Users in the admin."
            )
