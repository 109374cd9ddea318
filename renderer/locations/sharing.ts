export const sharingLocation = { path: '/settings', query: { section: 'sharing' } };
