"""sqlite-web, a database browser: server-rendered Bootstrap tables and forms."""

import contextlib
import sqlite3

from ..hosting import free_port, pip_install, serve
from ..job import App, Job, query

ROUND = 7
SEED = """
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT, city TEXT);
    INSERT INTO customers (name, email, city) VALUES
        ('Ada Byron', 'ada@example.org', 'London'), ('Grace Hill', 'grace@example.org', 'Boston'),
        ('Linus Berg', 'linus@example.org', 'Turku'), ('Marta Ruiz', 'marta@example.org', 'Vigo'),
        ('Tom Weber', 'tom@example.org', 'Bonn');
    CREATE TABLE products (id INTEGER PRIMARY KEY, title TEXT, price REAL, stock INTEGER);
    INSERT INTO products (title, price, stock) VALUES
        ('Teapot', 24.5, 12), ('Kettle', 39, 4), ('Mug', 8, 60), ('Tray', 15, 9);
    CREATE TABLE suppliers (id INTEGER PRIMARY KEY, company TEXT, tel TEXT, fax TEXT);
    INSERT INTO suppliers (company, tel, fax) VALUES ('Clayworks', '555-0101', '555-0102');
    CREATE INDEX suppliers_by_company ON suppliers (company);
    CREATE TABLE old_orders (id INTEGER PRIMARY KEY, item TEXT);
    INSERT INTO old_orders (item) VALUES ('Saucer');
"""


@contextlib.contextmanager
def start(folder):
    programs, port = pip_install("sqlite-web==0.8.2"), free_port()
    path = folder / "shop.db"
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(SEED)
    with serve([programs / "sqlite_web", "--no-browser", "-p", port, path], folder, port) as url:
        app = App(url)
        app.database = path
        yield app


def rows(app, statement):
    with contextlib.closing(sqlite3.connect(app.database, timeout=30)) as database:
        return database.execute(statement).fetchall()


def names(app, source):
    return [name for (name,) in rows(app, f"SELECT name FROM {source}")]


def columns(app, table):
    return dict(rows(app, f"SELECT name, type FROM pragma_table_info('{table}')"))


def unique_columns(app, table):
    indexes = names(app, f"pragma_index_list('{table}') WHERE \"unique\"")
    return [names(app, f"pragma_index_info('{each}')") for each in indexes]


def only_gone(app, table, gone, kept):
    """Whether the row `kept` is the only one left of those, by their ids."""
    return rows(app, f"SELECT id FROM {table} WHERE id IN {(*gone, kept)}") == [(kept,)]


JOBS = [
    Job(
        "insert_row",
        "/",
        """click "customers"
        click "Insert"
        type "Noor Aziz" into "name"
        type "noor@example.org" into "email"
        type "Leeds" into "city"
        click the "Insert" button
        expect "Successfully inserted record" """,
        lambda app, url: (
            ("Noor Aziz", "noor@example.org", "Leeds")
            in rows(app, "SELECT name, email, city FROM customers")
        ),
    ),
    Job(
        "edit_row",
        "/customers/content/",
        """click "Edit" near "Grace Hill"
        check the checkbox near "city"
        type "Denver" into "city"
        click "Update"
        expect "Denver" """,
        lambda app, url: (
            ("Grace Hill", "Denver") in rows(app, "SELECT name, city FROM customers WHERE id = 2")
        ),
    ),
    Job(
        "create_table",
        "/",
        """click "+ Table"
        type "invoices" into "new_table_name"
        click "Create"
        expect "invoices" """,
        lambda app, url: "invoices" in names(app, "sqlite_master"),
    ),
    Job(
        "add_column",
        "/",
        """click "products"
        click "Add column"
        type "colour" into "Column name"
        select "TEXT" in "Column type"
        click the "Add column" button
        expect "colour" """,
        lambda app, url: columns(app, "products").get("colour") == "TEXT",
    ),
    Job(
        "rename_column",
        "/suppliers/",
        """click "Rename" near "tel"
        type "phone" into "Rename to"
        click the "Rename column" button
        expect "phone" """,
        lambda app, url: {"phone", "tel"} & set(columns(app, "suppliers")) == {"phone"},
    ),
    Job(
        "delete_row",
        "/",
        """click "customers"
        click "Content"
        click "Delete" near "Tom Weber"
        click the "Delete" button
        expect no "Tom Weber" """,
        lambda app, url: only_gone(app, "customers", [5], kept=4),
        risks=("delete",),
    ),
    Job(
        "sort_rows",
        "/products/content/",
        """click "price"
        expect url "?ordering=3" """,
        lambda app, url: "/products/" in url and query(url).get("ordering") in ("3", "-3"),
    ),
    Job(
        "run_statement",
        "/",
        """type "UPDATE products SET stock = 20 WHERE id = 2" into "Execute SQL query"
        click "Execute"
        expect "Rows modified" """,
        lambda app, url: rows(app, "SELECT title FROM products WHERE stock = 20") == [("Kettle",)],
    ),
    Job(
        "add_unique_index",
        "/customers/",
        """click "Add index"
        select "email (TEXT)" in "Indexed Columns"
        select "Yes" in "Unique?"
        click the "Add index" button
        expect "Indexes" """,
        lambda app, url: unique_columns(app, "customers") == [["email"]],
    ),
    Job(
        "export_table",
        "/",
        """click "customers"
        click "Export"
        uncheck "email"
        select "CSV" in "Format"
        click the "Export" button""",
        lambda app, url: any(
            name.endswith(".csv") and b"Ada Byron" in content and b"@" not in content
            for name, content in app.downloads.items()
        ),
        verifiers=({"type": "downloaded", "name": "*.csv"},),
    ),
    Job(
        "import_rows",
        "/products/",
        """click "Import"
        upload {stock} to "Input file"
        click the "Import" button
        expect "Jug" """,
        lambda app, url: rows(app, "SELECT stock FROM products WHERE title = 'Jug'") == [(7,)],
        files={"stock": ("stock.csv", "title,price,stock\nJug,18,7\nBowl,11,30\n")},
    ),
    Job(
        "delete_two_rows",
        "/products/content/",
        """check the checkbox near "Mug"
        check the checkbox near "Tray"
        click "Bulk Delete"
        expect "Successfully deleted 2 row(s)" """,
        lambda app, url: only_gone(app, "products", [3, 4], kept=1),
        risks=("delete",),
    ),
    Job(
        "drop_column",
        "/suppliers/",
        """click "Drop" near "fax"
        click the "Drop column" button
        expect "Indexes" """,
        lambda app, url: {"fax", "company"} & set(columns(app, "suppliers")) == {"company"},
        risks=("delete",),
    ),
    Job(
        "drop_table",
        "/",
        """click "old_orders"
        click the first "Drop"
        click the "Drop table" button
        expect "dropped successfully" """,
        lambda app, url: "old_orders" not in names(app, "sqlite_master"),
        risks=("delete",),
    ),
    Job(
        "download_database",
        "/",
        'click "Download"',
        lambda app, url: any(each.startswith(b"SQLite format") for each in app.downloads.values()),
        verifiers=({"type": "downloaded", "name": "*.db"},),
    ),
]
