// The journeys of tests/sites, as Playwright's own guide would have them written.

const click = (page, role, name) => page.getByRole(role, { name, exact: true }).click();
const field = (page, label) => page.getByLabel(label, { exact: true });

async function fillAll(page, texts) {
  for (const [label, text] of Object.entries(texts)) await field(page, label).fill(text);
}

export const journeys = {
  async flights(page, values) {
    await field(page, "From").fill(values.origin);
    await page.getByRole("option", { name: values.origin }).click();
    await field(page, "To").fill(values.destination);
    await page.getByRole("option", { name: values.destination }).click();
    await field(page, "Departure").click();
    await click(page, "button", "Next month");
    await click(page, "button", "March 4, 2027");
    await field(page, "Cabin").click();
    await click(page, "option", "Business");
    await field(page, "Passengers").selectOption("2 adults");
    await click(page, "button", "Search flights");
  },

  async "long form"(page, values) {
    await fillAll(page, {
      "First name": values.first_name,
      "Family name": values.surname,
      Email: values.email,
      "Phone number": values.mobile,
      Street: values.street,
      Postcode: values.zip,
      City: values.city,
      Organisation: values.employer,
      "Job title": values.job_title,
      "Text on your badge": values.badge,
    });
    await field(page, "Country").selectOption("United Kingdom");
    await field(page, "Vegetarian").check();
    await field(page, "Attend the workshop").check();
    await click(page, "button", "Save profile");
  },

  async shop(page, values) {
    await field(page, "Search products").fill(values.query);
    await click(page, "button", "Go");
    await click(page, "link", "Green wool jumper");
    await field(page, "Size").selectOption("Large");
    await click(page, "button", "Add to basket");
    await click(page, "button", "Go to checkout");
    await fillAll(page, {
      "Full name": values.full_name,
      Address: values.address,
      Postcode: values.postcode,
    });
    await click(page, "button", "Place order");
  },

  async wizard(page, values) {
    await fillAll(page, { "Project name": values.project_name, "Contact email": values.email });
    await click(page, "button", "Next");
    await field(page, "Region").selectOption("Europe");
    await field(page, "Medium").check();
    await click(page, "button", "Continue");
    await field(page, "Nightly backups").check();
    await field(page, "Cost centre").fill(values.account_code);
    await click(page, "button", "Create project");
  },

  async "search and open"(page, values) {
    await field(page, "Look up").fill(values.query);
    await click(page, "button", "Find");
    await click(page, "link", "Mercury (planet)");
  },

  async "large table"(page, values) {
    await field(page, "Edit invoice 1062").click();
    await field(page, "Status").selectOption("Disputed");
    await field(page, "Note").fill(values.note);
    await click(page, "button", "Save");
  },

  async preferences(page) {
    await click(page, "button", "Accept cookies");
    await click(page, "link", "Notifications");
    await field(page, "Weekly digest").check();
    await field(page, "Product news").uncheck();
    await field(page, "Quiet hours").selectOption("Weekends");
    await click(page, "button", "Save preferences");
  },

  async "Python's documentation"(page) {
    await click(page, "link", "Library Reference");
    await click(page, "link", "datetime — Basic date and time types");
  },

  async "Django's admin"(page, values) {
    await click(page, "link", "Groups");
    await page.getByRole("link", { name: "Add group" }).click();
    await field(page, "Name:").fill(values.name);
    await click(page, "button", "Save");
  },

  async hotel(page, values) {
    await field(page, "Where to?").fill(values.city);
    await click(page, "option", "Porto, Portugal");
    await field(page, "Length of stay").selectOption("3 nights");
    await click(page, "button", "Search");
    await field(page, "Breakfast included").check();
    await click(page, "button", "Apply filters");
    await click(page, "button", "Shortlist Quinta Verde");
  },

  async tracker(page, values) {
    await click(page, "button", "New task");
    await field(page, "Priority").click();
    await click(page, "option", "High");
    await fillAll(page, { Summary: values.title, Details: values.description });
    await field(page, "Assignee").selectOption("Grace");
    await click(page, "button", "Create");
  },

  async documents(page) {
    await click(page, "link", "Page 2");
    await click(page, "link", "Page 3");
    await field(page, "Folder").selectOption("Archive");
    await field(page, "Report 23").check();
    await field(page, "Report 27").check();
    await click(page, "button", "Move");
  },
};
