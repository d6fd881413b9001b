export const push = [];
