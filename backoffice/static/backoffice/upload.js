// A request's size and time are limited, so a large file goes in parts: the first with the form.

const PART_BYTES = 2 ** 20;
const TRIES = 5;

const form = document.querySelector("#upload");
const [bar, button, problem] = ["progress", "button", "#problem"].map((it) =>
  form.querySelector(it),
);

/** Sending a part again is safe, so a lost connection or a busy server only delays it. */
async function sendPart(url, body) {
  const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  for (let tried = 1; tried <= TRIES; tried++) {
    const answer = await fetch(url, { method: "POST", headers, body }).catch(() => null);
    if (answer?.ok && !answer.redirected) return;
    await new Promise((done) => setTimeout(done, 1000 * tried));
  }
  throw new Error("The upload was cut short. Try again.");
}

async function upload(file) {
  const body = new FormData(form);
  body.set("file", file.slice(0, PART_BYTES), file.name);
  body.set("size", file.size);
  const begun = await fetch(location.href, { method: "POST", body });
  if (!begun.url.endsWith("/change/")) {
    const page = new DOMParser().parseFromString(await begun.text(), "text/html");
    throw new Error(page.querySelector("#problem")?.textContent || "Reload, and try again.");
  }
  for (let offset = PART_BYTES; offset < file.size; offset += PART_BYTES) {
    bar.value = offset / file.size;
    await sendPart(`${begun.url}parts/${offset}/`, file.slice(offset, offset + PART_BYTES));
  }
  location.assign(begun.url);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  [button.disabled, bar.hidden, problem.hidden] = [true, false, true];
  try {
    await upload(form.elements.file.files[0]);
  } catch (fault) {
    problem.textContent = fault.message;
    [button.disabled, bar.hidden, problem.hidden] = [false, true, false];
  }
});
