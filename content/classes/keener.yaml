name: Keener
image: art/classes/keener.svg
text: |
  Marram hires its mourners, since the families are generally too tired. You have wept at two hundred
  funerals with nothing in the coffin. It is a craft, like thatching, and it has taught you that a want is only
  grief with nowhere to sit down.

  Play a Keener to feel things on purpose, and to tend the feelings of your friends. **Tell the table:** at whose funeral could you not make a sound?
skills: [Consoling, Singing, Listening, Folklore, Fibbing]
spell_pieces: [Veil, Salt, Lament, Hush, Echo, Wake, Tender, Last, Candle, Hollow, Remember, Release]
assist_pool:
  name: The Congregation
  text: Everyone you have ever sung for. They stand a little way off, holding their hats.
  spell_pieces: [Many, Amen]
  abilities:
    - {name: Response, cost: 1, text: They take up the line., effects: {extra_dice: 1}}
    - {name: Bearers, cost: 2, text: Cold hands take some of the weight., effects: {restore_magic: 3, target: ally}}
  consequence:
    name: One of Us
    text: Until the track is cleared, you can hear the dead perfectly and the living only if they touch you.
