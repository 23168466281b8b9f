'use strict';

const form = document.getElementById('search');

document.addEventListener('keydown', (event) => {
  if (event.key === '/' && !event.target.matches('input, select')) {
    event.preventDefault();
    form.elements.q.focus();
  }
});

if (document.getElementById('index')) {
  startSearch();
}

// The index lists every function, so a search only hides the items that do not match.
function startSearch() {
  const fold = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const fields = [...form.elements];
  const filters = fields.filter((field) => field.matches('select'));
  const items = [...document.querySelectorAll('.functions > li')].map((element) => ({
    element,
    name: fold(element.dataset.name),
    text: fold([...Object.values(element.dataset), element.textContent].join('\n')),
  }));
  const words = () => fold(form.elements.q.value).split(/\s+/).filter(Boolean);
  const shown = () => items.filter((item) => !item.element.hidden);

  function show() {
    const wanted = words();
    const chosen = filters.filter((filter) => filter.value);
    for (const { element, text } of items) {
      element.hidden = !(
        wanted.every((word) => text.includes(word)) &&
        chosen.every((filter) => element.dataset[filter.name].split('\n').includes(filter.value))
      );
    }
    for (const section of document.querySelectorAll('section')) {
      section.hidden = !section.querySelector('li:not([hidden])');
    }
    const count = shown().length;
    const all = items.length === 1 ? '1 function' : `${items.length} functions`;
    document.getElementById('count').textContent = count < items.length ? `${count} of ${all}` : all;
  }

  const query = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = query.get(field.name) ?? '';
    field.addEventListener('input', show);
    field.addEventListener('change', () => {
      show();
      // The address keeps the search, for a bookmark and for the way back.
      const set = fields.filter((each) => each.value).map((each) => [each.name, each.value]);
      history.replaceState(null, '', `?${new URLSearchParams(set)}`);
    });
  }
  // Enter opens the function that has the very name, or else the only one that is left.
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const name = words().join(' ');
    const named = shown().filter((item) => item.name === name || item.name.endsWith(`.${name}`));
    const found = named.length > 0 ? named : shown();
    if (found.length === 1) {
      found[0].element.querySelector('a').click();
    }
  });
  show();
}
