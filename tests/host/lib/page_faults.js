// SPDX-License-Identifier: GPL-2.0
// What is cut off or unreadable on a page, for long/browser.py.  With an argument that is
// true, the page must also have charts, and findings on its first screen.
const all = selector => [...document.querySelectorAll(selector)];
const box = element => element.getBoundingClientRect();
const faults = [];
const fault = (what, element) => faults.push(`${what}: ${element.textContent.trim().slice(0, 40)}`);

function luminance(colour) {
	const [r, g, b] = colour.match(/[\d.]+/g).map(part => ((part / 255 + 0.055) / 1.055) ** 2.4);

	return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(colour, element) {
	while (getComputedStyle(element).backgroundColor === "rgba(0, 0, 0, 0)")
		element = element.parentElement;
	const pair = [colour, getComputedStyle(element).backgroundColor].map(luminance);

	return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
}

for (const element of all("h1, h2, p, th, td, figcaption")) {
	const style = getComputedStyle(element);

	if (box(element).right > innerWidth + 1 || element.scrollWidth > element.clientWidth + 1)
		fault("cut off", element);
	if (parseFloat(style.fontSize) < 10 || contrast(style.color, element) < 4.5)
		fault("unreadable", element);
}
for (const svg of all("svg")) {
	const labels = [...svg.querySelectorAll("text")].filter(label => label.textContent.trim());

	for (const [index, label] of labels.entries()) {
		const one = box(label);

		if (one.left < box(svg).left - 1 || one.right > box(svg).right + 1 ||
		    one.top < box(svg).top - 1 || one.bottom > box(svg).bottom + 1)
			fault("label cut off", label);
		if (one.height < 10 || contrast(getComputedStyle(label).fill, svg) < 4.5)
			fault("label unreadable", label);
		if (labels.slice(0, index).map(box).some(other => one.left < other.right &&
		    other.left < one.right && one.top < other.bottom - 3 && other.top < one.bottom - 3))
			fault("labels overlap", label);
	}
}
for (const key of all("figcaption i"))
	if (parseFloat(getComputedStyle(key).borderTopWidth) < 2)
		fault("a key that would not be printed", key.parentElement);

const dark = matchMedia("screen and (prefers-color-scheme: dark)").matches;

if (dark !== luminance(getComputedStyle(document.body).backgroundColor) < 0.1)
	faults.push("the wrong background");
if (arguments[0] && !all("svg").length)
	faults.push("no charts");
if (arguments[0] && !(box(all(".grave, .finding")[0]).bottom < innerHeight))
	faults.push("no finding on the first screen");
return faults;
