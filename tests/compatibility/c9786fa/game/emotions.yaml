{name: Anger, steps: [Cross, Angry, Raging]}
