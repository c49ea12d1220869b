// Plays the playground's games with real mouse and touch events. Each game exports its state as the global `game`.

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** `project` runs in the page, and converts a place in the game to a position on the canvas. */
export function asPlayer(user, project) {
  const { page } = user;
  const onScreen = async (place) => {
    await page.locator('canvas').evaluate((canvas) => canvas.scrollIntoView({ block: 'nearest' }));
    const [box, [x, y]] = [await page.locator('canvas').boundingBox(), await page.evaluate(project, place)];
    return [box.x + x, box.y + y];
  };
  return {
    ...user,
    onScreen,
    status: () => page.textContent('output'),
    clickAt: async (place, options) => page.mouse.click(...(await onScreen(place)), options),
    tapAt: async (place) => page.touchscreen.tap(...(await onScreen(place))),
    async drag(from, to) {
      await page.mouse.move(...(await onScreen(from)));
      await page.mouse.down();
      await page.mouse.move(...(await onScreen(to)), { steps: 3 });
      await page.mouse.up();
    },
    async swipe(from, to) {
      const session = await page.context().newCDPSession(page);
      for (const [type, place] of Object.entries({ touchStart: from, touchMove: to })) {
        const [x, y] = await onScreen(place);
        await session.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
      }
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    },
  };
}
