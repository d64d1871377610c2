from django import forms


class WarnsBeforeOverwriting(forms.ModelForm):
    """For an editor that saves a whole thing at once. `initial["seen"]` is that thing's fingerprint."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def refuse_once_if_changed(self) -> None:
        current = self.initial.get("seen")
        if current and self.cleaned_data.get("seen") not in ("", current):
            self.data = {**dict(self.data.items()), "seen": current}
            raise forms.ValidationError(
                f"This {self.instance._meta.verbose_name} was changed somewhere else while you were "
                "editing it. Save again to replace those changes with yours."
            )
