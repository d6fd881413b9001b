export const listening = [];
