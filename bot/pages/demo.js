
// Shows one chapter of one channel at a time.
function paginate(viewpoint) {
  const part = (name) => viewpoint.querySelector(`.${name}`);
  const channels = [...viewpoint.querySelectorAll(".channel")];
  const whichChannel = part("which-channel");
  const whichChapter = part("which-chapter");
  const chapters = () => [...channels[whichChannel.selectedIndex].querySelectorAll(".chapter")];

  function turnTo(wanted) {
    const last = whichChapter.length - 1;
    const place = Math.max(0, Math.min(wanted, last));
    whichChapter.selectedIndex = place;
    chapters().forEach((chapter, index) => { chapter.classList.toggle("off", index !== place); });
    part("earlier").setAttribute("aria-disabled", place === 0);
    part("later").setAttribute("aria-disabled", place === last);
    const isScrolledPast = part("pages").getBoundingClientRect().top < 0;
    if (isScrolledPast && !viewpoint.matches(".board")) part("pages").scrollIntoView();
    state[viewpoint.id] = [whichChannel.selectedIndex, place];
    remember();
  }

  function openChannel() {
    channels.forEach((channel, index) => { channel.open = index === whichChannel.selectedIndex; });
    const titles = chapters().map((chapter) => chapter.dataset.title);
    const sameChapter = titles.indexOf(whichChapter.value);
    whichChapter.replaceChildren(...titles.map((title) => new Option(title)));
    turnTo(sameChapter);
  }

  whichChannel.onchange = openChannel;
  whichChapter.onchange = () => turnTo(whichChapter.selectedIndex);
  part("earlier").onclick = () => turnTo(whichChapter.selectedIndex - 1);
  part("later").onclick = () => turnTo(whichChapter.selectedIndex + 1);
  part("pager").hidden = false;
  const [channel, chapter] = state[viewpoint.id] ?? [0, 0];
  whichChannel.selectedIndex = Math.min(channel, channels.length - 1);
  openChannel();
  turnTo(chapter);
}

all(".viewpoint").forEach(paginate);
for (const tab of all("[name=view]")) {
  if (tab.id === state.tab) tab.checked = true;
  tab.onchange = () => choose({ tab: tab.id });
}
