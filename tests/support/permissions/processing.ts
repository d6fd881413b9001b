export const processing = [];
