// The marking page. The server decides everything; this sends keys to it and shows its replies.
// Only `question` and `work` are HTML, made by templates/work.html. All else is set as text.

const $ = selector => document.querySelector(selector);
const tab = Math.random().toString(36).slice(2);
const view = { names: false, everything: !$("nav button") };
const comment = $("#comment"), points = $("#points"), dialog = $("dialog"), form = $("dialog form");
let state, shownAnswer, typing, commentIsUnsaved = false;

// Actions run one after another, each on the reply to the last, so fast keys are never lost.
// After a failure the waiting ones are dropped: nobody moves on from a mark that was not saved.
let queue = Promise.resolve(), waiting = 0, failures = 0;

function inTurn(action) {
  const failuresBefore = failures;
  document.body.ariaBusy = ++waiting > 0;
  queue = queue.then(async () => {
    try {
      if (failures === failuresBefore) await action();
    } catch (error) {
      failures++;
      report(error.message);
    }
    document.body.ariaBusy = --waiting > 0;
  });
}

function report(message) {
  $("#error").textContent = message;
  $("#error").hidden = !message;
}

async function ask(path, query, body) {
  const sending = body && {
    method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body),
  };
  const prefix = body ? "Not saved. " : "";
  const reply = await fetch(`${path}?${new URLSearchParams({ ...query, tab })}`, sending).catch(() => {
    throw new Error(`${prefix}The page has lost touch with grader mark. Is it still running?`);
  });
  if (!reply.ok) throw new Error(prefix + await reply.text());
  return reply.json();
}

const here = () => ({ question: state.question, student: state.student });

async function go(where) {
  await saveComment();
  comment.readOnly = true;
  try {
    const reply = await ask("work", { ...(state && here()), ...view, ...where });
    report("");
    show(reply.state);
    showWork(reply);
  } finally {
    comment.readOnly = false;
  }
}

async function save(before, changes) {
  const after = { ...before, marker: $("#marker").value, ...changes };
  const reply = await ask("save", here(), { before, after });
  report("");
  show(reply);
}

// A new mark is for the answer on the screen. A comment alone leaves a flag standing.
const mark = changes => save(state.row, { answer: shownAnswer, ...changes });

const give = value => mark({ points: value, out_of: state.out_of, rubric: "" });

function toggle(key) {
  const item = state.rubric.find(each => each.key === key);
  if (!item) return;
  const keys = new Set(state.row.rubric.match(/\S/g));
  if (!keys.delete(key)) keys.add(key);
  return mark({ rubric: [...keys].join(" "), ...(item.points !== null && { points: null }) });
}

async function saveComment() {
  clearTimeout(typing);
  if (!commentIsUnsaved) return;
  const text = comment.value, isMarked = state.points !== null;
  await save(state.row, { comment: text, answer: isMarked ? state.row.answer : shownAnswer });
  commentIsUnsaved = comment.value !== text;
}

function number(text) {
  const value = text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : null;
  if (value !== null && !Number.isFinite(value)) throw new Error(`“${text}” is not a number.`);
  return value;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function show(next) {
  const hasMoved = next.student !== state?.student || next.question !== state?.question;
  const rubricIsSame = !hasMoved && JSON.stringify([next.rubric, next.row]) === JSON.stringify([state.rubric, state.row]);
  state = next;
  history.replaceState(null, "", `#${state.question}/${state.position + 1}`);
  $("#saved").textContent = state.uploads;
  for (const button of document.querySelectorAll("nav button")) {
    const done = state.done[button.dataset.question];
    button.ariaCurrent = button.dataset.question === state.question;
    button.querySelector("span").textContent = `${done}/${state.statuses.length}`;
    Object.assign(button.querySelector("progress"), { max: state.statuses.length, value: done });
  }
  $("#score").textContent = state.points === null ? `– / ${state.out_of}` : `${state.points} / ${state.out_of}`;
  $("#score").className = state.points === null ? "muted" : "";
  $("#flag").hidden = !state.flag;
  $("#flag p").textContent = state.flag;
  $("#left").textContent = state.remaining;
  if (!rubricIsSame) $("#rubric").replaceChildren(...state.rubric.map(rubricItem));
  if (!commentIsUnsaved && (hasMoved || document.activeElement !== comment)) comment.value = state.row.comment;
  if (document.activeElement !== points) points.value = state.row.points === null ? "" : state.points ?? "";
  showClass();
}

function rubricItem(item) {
  const worth = item.points === null ? "" : `${item.points < 0 ? "−" : "+"}${Math.abs(item.points)}`;
  const properties = {
    ariaPressed: state.row.rubric.includes(item.key), onclick: () => inTurn(() => toggle(item.key)),
  };
  const text = item.row.comment + (item.row.conflict && ` (also written, by ${item.row.conflict})`);
  return element("li", {},
    element("button", properties, element("kbd", {}, item.key), element("span", {}, text), element("strong", {}, worth)),
    element("button", { className: "quiet", ariaLabel: `Edit item ${item.key}`, onclick: () => editItem(item) }, "✎"));
}

function showClass() {
  const squares = $("#class");
  if (squares.children.length !== state.statuses.length) {
    squares.replaceChildren(...state.statuses.map((_, position) =>
      element("i", { onclick: () => inTurn(() => go({ position })) })));
  }
  [...squares.children].forEach((square, position) => {
    const name = state.statuses[position] + (position === state.position ? " here" : "");
    if (square.className !== name) square.className = name;
  });
}

function showWork(reply) {
  shownAnswer = reply.answer;
  $("#question").innerHTML = reply.question;
  $("#work").innerHTML = reply.work;
  $("#name").textContent = reply.name;
  $("#names").textContent = view.names ? "Hide names" : "Show names";
  $("#view").textContent = view.everything ? "The answer" : "Code and checks";
  $("#students").hidden = !view.names;
  $("#students").replaceChildren(element("option", {}, "Go to…"),
    ...reply.students.map(([name, position]) => element("option", { value: position }, name)));
  $("main").scrollTop = 0;
  if (document.activeElement === document.body) $("main").focus(); // so that Space scrolls it
  for (const place of document.querySelectorAll("[data-pdf]")) {
    const details = place.closest("details"), query = { ...here(), path: place.dataset.pdf };
    details.ontoggle = async () => {
      if (!details.open || place.hasChildNodes()) return;
      place.textContent = "Drawing the pages…";
      const { pages, problem } = await ask("pdf", query).catch(e => ({ pages: [], problem: e.message }));
      const pictures = pages.map((page, n) => element("img", { alt: `Page ${n + 1}`, src: `data:image/png;base64,${page}` }));
      place.replaceChildren(...pictures, problem);
    };
  }
}

// One dialog edits a rubric item, an override or a comment on code.
function edit({ title, hint, row, value, outOf, draft, answer = "", then = () => {} }) {
  form.querySelector("h2").textContent = title;
  form.querySelector(".muted").textContent = hint;
  form.querySelector(".bad").textContent = "";
  form.querySelector("label").hidden = outOf === null;
  form.points.value = value ?? "";
  form.comment.value = draft ?? row.comment;
  form.onsubmit = event => {
    const choice = event.submitter.value;
    if (choice === "cancel") return;
    event.preventDefault();
    inTurn(async () => {
      try {
        const entered = { points: number(form.points.value), out_of: outOf, comment: form.comment.value, answer };
        if (draft !== undefined) row = await freeItem(); // another marker may have taken the key
        await save(row, choice === "save" ? entered : { points: null, comment: "" });
      } catch (error) {
        form.querySelector(".bad").textContent = error.message;
        return;
      }
      dialog.close();
      if (choice === "save" || draft === undefined) await then(row);
    });
  };
  dialog.showModal();
  form.comment.focus();
}

const ITEM_HINT = "A change reaches every answer that has this item. With no points, it is only a comment.";

function editItem({ key, row, points: value }) {
  edit({ title: `Rubric item ${key}`, hint: ITEM_HINT, row, value, outOf: state.out_of });
}

function addItem(draft, then) {
  edit({ title: "A new rubric item", hint: ITEM_HINT, outOf: state.out_of, draft, then });
}

async function freeItem() {
  const row = (await ask("state", here())).new_item;
  if (!row) throw new Error("Every key has an item. Remove one first.");
  return row;
}

$("#work").onclick = event => {
  const owner = event.target.closest("button")?.closest("[data-row]");
  if (!owner) return;
  const { row, value, out_of: outOf, answer } = JSON.parse(owner.dataset.row), top = $("main").scrollTop;
  const words = outOf === null
    ? { title: "Comment on this line", hint: owner.querySelector("code")?.textContent ?? "" }
    : { title: owner.querySelector(".title").textContent, hint: `Give points out of ${outOf}, and a reason. The student reads it.` };
  edit({ ...words, row, value, outOf, answer, then: async () => { await go({}); $("main").scrollTop = top; } });
};

const ACTIONS = {
  next: () => go({ move: "next" }),
  previous: () => go({ move: "previous" }),
  unmarked: () => go({ move: "unmarked" }),
  names: () => { view.names = !view.names; return go({}); },
  work: () => { view.everything = !view.everything || !state.question; return go({}); },
  full: () => give(state.out_of),
  zero: () => give(0),
  clear: () => give(null),
  keep: () => mark({}),
  add: () => addItem(""),
  reuse: async () => {
    await saveComment();
    addItem(comment.value, item => mark({ rubric: `${state.row.rubric} ${item.rubric}`, comment: "" }));
  },
};
const MOVES = { ArrowRight: "next", j: "next", ArrowLeft: "previous", k: "previous", n: "names" };
const MARKS = { Enter: "unmarked", v: "work", f: "full", 0: "zero", Backspace: "clear", "+": "add" };
const FIELDS = { c: comment, p: points };

document.onclick = event => {
  const button = event.target.closest("button");
  if (button?.dataset.action) inTurn(ACTIONS[button.dataset.action]);
  if (button?.dataset.question) inTurn(() => go({ question: button.dataset.question, move: "first" }));
  if (event.detail && !dialog.open) button?.blur(); // after a click, Enter still moves on
};

document.onkeydown = event => {
  const { key, target } = event;
  if (dialog.open) {
    if (key === "Enter" && target === form.comment && !event.shiftKey) {
      event.preventDefault();
      form.querySelector(".primary").click();
    }
  } else if (target.matches("input, textarea, select")) {
    const leaves = key === "Enter" && (target !== comment || event.ctrlKey || event.metaKey);
    if (key === "Escape" || leaves) target.blur();
  } else if (!(event.ctrlKey || event.metaKey || event.altKey || (key === "Enter" && target.matches("button, summary")))) {
    const isMarking = $("nav button"), action = MOVES[key] ?? (isMarking && MARKS[key]);
    if (event.repeat && !MOVES[key]) return;
    if (action) inTurn(ACTIONS[action]);
    else if (isMarking && FIELDS[key]) FIELDS[key].focus();
    else if (/^\w$/.test(key)) inTurn(() => toggle(key));
    else return;
    event.preventDefault();
  }
};

comment.oninput = () => {
  commentIsUnsaved = true;
  clearTimeout(typing);
  typing = setTimeout(() => inTurn(saveComment), 500);
};
comment.onblur = () => inTurn(saveComment);
points.onfocus = () => points.select();
points.onchange = () => {
  const text = points.value;
  inTurn(() => mark({ points: number(text), out_of: state.out_of }));
};
$("#students").onchange = ({ target }) => {
  const position = target.value;
  target.blur();
  inTurn(() => go({ position }));
};
$("#marker").value = localStorage.marker ?? $("#marker").value;
$("#marker").onchange = () => { localStorage.marker = $("#marker").value; };
window.onbeforeunload = event => { if (commentIsUnsaved || waiting) event.preventDefault(); };

// Others' marks. Never while typing, when one could be replaced without being seen.
setInterval(async () => {
  const isIdle = () => state && !waiting && !commentIsUnsaved && !dialog.open && ![comment, points].includes(document.activeElement);
  const unlessReported = error => { if ($("#error").hidden) report(error.message); };
  const asked = state, reply = isIdle() && await ask("state", here()).catch(unlessReported);
  if (reply && isIdle() && state === asked) show(reply);
}, 2000);

const [question, place] = location.hash.slice(1).split("/");
inTurn(() => go(place ? { question, position: place - 1 } : { move: "first" }));
