from typing import Any

from django.db import migrations


def note_models_in_use(apps: Any, schema_editor: Any) -> None:
    """Rows from before `changed_in` are noted there too, so that `Campaign.has_used` knows of them."""
    Campaign = apps.get_model("campaigns", "Campaign")
    keys = [each.field for each in Campaign._meta.get_fields(include_hidden=True) if each.one_to_many]
    users = [
        (key.model, set(key.model._base_manager.values_list(key.name, flat=True).order_by().distinct()))
        for key in keys
    ]
    for campaign in Campaign._base_manager.only("changed_in"):
        used = {model._meta.model_name: 0 for model, ids in users if campaign.pk in ids}
        campaign.changed_in = used | campaign.changed_in
        campaign.save(update_fields=["changed_in"])


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0014_authors"),
        ("memory", "0001_initial"),
        ("scenes", "0001_initial"),
        ("skirmish", "0001_initial"),
        ("tracks", "0001_initial"),
    ]

    operations = [migrations.RunPython(note_models_in_use, migrations.RunPython.noop)]
