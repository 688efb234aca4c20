"""Wagtail's admin: Django pages with Stimulus, a React sidebar and a Draft.js rich text editor."""

import contextlib
import json
import re
import sqlite3

from ..hosting import free_port, pip_install, run, serve
from ..job import App, Job, has, query

ROUND = 4
PASSWORD = "correct-horse-battery"
SETTINGS = """
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
WAGTAILEMBEDS_FINDERS = []
"""
MODELS = """
from wagtail.fields import RichTextField

class Article(Page):
    date = models.DateField(null=True, blank=True)
    photo = models.ForeignKey("wagtailimages.Image", models.SET_NULL, null=True, blank=True)
    body = RichTextField(blank=True)
    content_panels = Page.content_panels + ["date", "photo", "body"]
    template = "home/home_page.html"

HomePage.max_count = 1
"""
SEED = """
import io, json
from django.contrib.auth.models import Group, User
from django.core.files.base import ContentFile
from django.core.files.images import ImageFile
from PIL import Image as Picture
from wagtail.documents.models import Document
from wagtail.images.models import Image
from home.models import Article, HomePage

ada = User.objects.create_superuser(
    "ada", "ada@example.org", PASSWORD, first_name="Ada", last_name="King"
)
for name in ("Grace", "Linus"):
    User.objects.create_user(name.lower(), f"{name}@example.org", first_name=name, last_name="Lee")
Group.objects.get(name="Moderators").user_set.add(User.objects.get(username="linus"))
ids = {"Home": HomePage.objects.get().id}
for title in (
    "About us", "Opening hours", "Summer fair", "Our bakery", "Old offers", "Winter menu", "Jobs",
):
    page = Article(title=title, body="<p>More soon.</p>", owner=ada, live=False)
    HomePage.objects.get().add_child(instance=page)
    revision = page.save_revision(user=ada)
    if title != "Jobs":
        revision.publish(user=ada)
    ids[title] = page.id
for title, colour in {"Bread": "tan", "Shop front": "teal", "Blurry": "grey"}.items():
    Picture.new("RGB", (320, 200), colour).save(picture := io.BytesIO(), "PNG")
    Image.objects.create(title=title, file=ImageFile(picture, name=f"{colour}.png"))
Document.objects.create(title="Price list", file=ContentFile(b"Bread 4", name="prices.txt"))
print(json.dumps(ids))
"""


@contextlib.contextmanager
def start(folder):
    programs, port = pip_install("wagtail==8.0.1", "django==5.2.20"), free_port()
    run([programs / "wagtail", "start", "bakery", folder], folder)
    (folder / "bakery/settings/local.py").write_text(SETTINGS)
    with open(folder / "home/models.py", "a") as models:
        models.write(MODELS)
    manage = [programs / "python", "manage.py"]
    run([*manage, "makemigrations", "home"], folder)
    run([*manage, "migrate"], folder)
    ids = run([*manage, "shell", "-v0", "-c", f"PASSWORD = {PASSWORD!r}{SEED}"], folder)
    with serve([*manage, "runserver", "--noreload", f"127.0.0.1:{port}"], folder, port) as url:
        app = App(url)
        app.ids, app.database = json.loads(ids), folder / "db.sqlite3"
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', app.get("/admin/login/"))[1]
        form = {"username": "ada", "password": PASSWORD, "csrfmiddlewaretoken": token}
        app.post("/admin/login/", form=form)
        yield app


def rows(app, source, **fields):
    """The rows of a table or join that have those fields."""
    with contextlib.closing(sqlite3.connect(app.database, timeout=30)) as database:
        database.row_factory = sqlite3.Row
        found = map(dict, database.execute(f"SELECT * FROM {source}"))
        return [row for row in found if has(row, **fields)]


def pages(app, **fields):
    return rows(app, "wagtailcore_page JOIN home_article ON id = page_ptr_id", **fields)


def draft(app, title):
    """The page's latest revision, published or not; empty if there is no such page."""
    latest = "wagtailcore_page JOIN wagtailcore_revision r ON r.id = latest_revision_id"
    return next((json.loads(row["content"]) for row in rows(app, latest, draft_title=title)), {})


def body(app, title):
    return re.sub("<.*?>", "", draft(app, title).get("body", ""))


JOBS = [
    Job(
        "create_page",
        "/admin/",
        """click "Pages"
        click "Home"
        click "Add child page"
        type "Sourdough course" into "Page title"
        type "Every first Saturday." into "Body"
        click "Save draft"
        expect "Page 'Sourdough course' created" """,
        lambda app, url: body(app, "Sourdough course") == "Every first Saturday.",
    ),
    Job(
        "edit_rich_text",
        "/admin/pages/{Home}/",
        """click "Opening hours"
        type "Open daily from seven." into "Body"
        click "Save draft"
        expect "has been updated" """,
        lambda app, url: body(app, "Opening hours") == "Open daily from seven.",
    ),
    Job(
        "set_date_and_photo",
        "/admin/pages/{Summer fair}/edit/",
        """click "Choose an image"
        click "Shop front"
        type "2027-07-10" into "Date"
        click "Save draft"
        expect "has been updated" """,
        lambda app, url: has(draft(app, "Summer fair"), date="2027-07-10", photo=2),
    ),
    Job(
        "promote_page",
        "/admin/pages/{About us}/edit/",
        """click "Promote"
        type "A family bakery since 1952." into "Meta description"
        check "Show in menus"
        click "Save draft"
        expect "has been updated" """,
        lambda app, url: has(
            draft(app, "About us"),
            search_description="A family bakery since 1952.",
            show_in_menus=True,
        ),
    ),
    Job(
        "publish_page",
        "/admin/pages/{Jobs}/edit/",
        """click "More" near "Save draft"
        click "Publish"
        expect "has been published" """,
        lambda app, url: pages(app, title="Jobs", live=1),
        risks=("send",),
    ),
    Job(
        "copy_page",
        "/admin/pages/{Home}/",
        """click "More" near "Winter menu"
        click "Copy"
        type "Spring menu" into "New title"
        type "spring-menu" into "New slug"
        uncheck "Publish copied page"
        click "Copy this page"
        expect "Spring menu" """,
        lambda app, url: pages(app, title="Spring menu", slug="spring-menu", live=0),
    ),
    Job(
        "delete_page",
        "/admin/pages/{Home}/",
        """click "More" near "Old offers"
        click "Delete"
        click "Yes, delete it"
        expect "Page 'Old offers' deleted" """,
        lambda app, url: not pages(app, title="Old offers"),
        risks=("delete",),
    ),
    Job(
        "search_pages",
        "/admin/pages/{Home}/",
        """type "bakery" into "Search"
        wait for "Winter menu" to disappear
        expect "Our bakery" """,
        lambda app, url: f"/pages/{app.ids['Home']}/" in url and has(query(url), q="bakery"),
    ),
    Job(
        "sort_images",
        "/admin/",
        """click "Images"
        select "Title: (A -> Z)"
        expect url "ordering=title" """,
        lambda app, url: "/images/" in url and has(query(url), ordering="title"),
    ),
    Job(
        "tag_image",
        "/admin/images/",
        """click "Bread"
        type "A loaf of rye" into "Description"
        type "food" into "Tags" and press Enter
        click "Save"
        expect "Image 'Bread' updated" """,
        lambda app, url: (
            rows(app, "wagtailimages_image", title="Bread", description="A loaf of rye")
            and rows(app, "taggit_taggeditem JOIN taggit_tag t ON t.id = tag_id", name="food")
        ),
    ),
    Job(
        "upload_document",
        "/admin/documents/",
        """click "Add a document"
        upload {list} to "Or choose from your computer"
        expect "Upload successful" """,
        lambda app, url: rows(app, "wagtaildocs_document", file="documents/allergens.txt"),
        files={"list": ("allergens.txt", "Wheat, sesame\n")},
    ),
    Job(
        "filter_users",
        "/admin/",
        """click "Settings"
        click "Users"
        click "Show filters"
        click "Group"
        check "Moderators"
        wait for "Ada King" to disappear
        expect "Linus Lee" """,
        lambda app, url: "/users/" in url and has(query(url), group="1"),
    ),
    Job(
        "assign_role",
        "/admin/users/",
        """check the checkbox near "Grace Lee"
        click "Assign role"
        select "Editors" in "Role"
        click "Yes, assign"
        expect "has been assigned as Editors" """,
        lambda app, url: rows(
            app, "auth_user_groups JOIN auth_user u ON u.id = user_id", username="grace", group_id=2
        ),
        risks=("account",),
    ),
    Job(
        "add_redirect",
        "/admin/redirects/",
        """click "Add redirect"
        type "/team" into "Redirect from"
        click "Choose a page"
        type "about" into "Search" in the dialog
        click "About us"
        click "Create"
        expect "Redirect '/team' added" """,
        lambda app, url: rows(
            app, "wagtailredirects_redirect", old_path="/team", redirect_page_id=app.ids["About us"]
        ),
    ),
    Job(
        "change_preferences",
        "/admin/",
        """click "Account"
        select "Europe/Zurich" in "Current time zone"
        select "Snug" in "Density"
        click "Save"
        expect "Your account settings have been changed" """,
        lambda app, url: rows(
            app, "wagtailusers_userprofile", current_time_zone="Europe/Zurich", density="snug"
        ),
    ),
]
