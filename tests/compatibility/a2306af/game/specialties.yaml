{name: Knack, text: You manage., effects: {extra_dice: 1, when: opening}}
