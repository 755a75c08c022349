// What a user can do to the graph. Each step is a new address; the server works out the links.

import { amended, go, here, isBackward } from "../address.js";

export const linkName = (link) => `${link.from_event}→${link.to_event}`;

export const chosenEvent = () => here().get("event");
export const chosenLink = () => here().get("link");

const expansion = (event, backward) => (backward ? `→${event}` : `${event}→`);
export const isExpanded = (event, backward) => here().getAll("expand").includes(expansion(event, backward));

export const linkUrl = (name) => amended({ link: name, event: null });

/** Add some of an event's causes, or of its effects. Asked again, it adds more. */
export function expand(event, backward) {
  go(amended({ expand: [...here().getAll("expand"), expansion(event, backward)], event, link: null }));
}

/** Choose an event. The first time, that also expands it the way that the chains run. */
export function open(event) {
  if (isExpanded(event, isBackward())) go(amended({ event, link: null }));
  else expand(event, isBackward());
}

export function collapse(event) {
  const own = [expansion(event, true), expansion(event, false)];
  go(
    amended({
      expand: here()
        .getAll("expand")
        .filter((step) => !own.includes(step)),
    }),
  );
}

export function dismiss(name) {
  go(amended({ hide: [...here().getAll("hide"), name], link: null }));
}
