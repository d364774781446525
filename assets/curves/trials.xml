<Tuning>
  <!-- The stamina trials. After a save, the game tells you if one can no longer be passed. -->

  <!-- From Bruna's bell to her door. It should be too short to walk, and leave a runner time to aim. -->
  <Parameter Name="Seconds the shop door stays open" Value="4.4" Unit="s" />
  <!-- The doctor sees Pepe if he arrives with this much stamina or less. -->
  <Parameter Name="Most stamina that counts as an emergency" Value="0.3" Unit="stamina" />
  <!-- Each half of the causeway is one sprint long. A fresh runner should cross with time to aim, and a tired one get wet.
       (The goat race has no clock: to make it easier, slow Senator down in cast.xml.) -->
  <Parameter Name="Seconds the near half of the causeway stays dry" Value="4.8" Unit="s" />
  <Parameter Name="Seconds the far half of the causeway stays dry" Value="4.8" Unit="s" />

  <!-- A race is over when a runner is this near its goal. -->
  <Parameter Name="Distance that counts as reaching a goal" Value="0.5" Unit="m" />
  <!-- The checker warns when even the best run wins by less than this. -->
  <Parameter Name="Seconds a person needs to spare" Value="0.5" Unit="s" />
  <!-- With "relaxed timing" on, clocks and rivals are this many times slower, and stamina limits this many times higher. -->
  <Parameter Name="Times more generous with relaxed timing" Value="2.2" Unit="times" />
  <!-- Standing, in a room where his breath decides something. It leaves a slow hand time to catch the right moment. -->
  <Parameter Name="Times slower he recovers with relaxed timing" Value="6" Unit="times" />
  <!-- In a Steady or Escort trial, all told: too fast, too slow or too far. -->
  <Parameter Name="Seconds he may be out of bounds" Value="1.5" Unit="s" />
  <!-- At 1 he is fresh, and can try again at once. -->
  <Parameter Name="Stamina after a lost race" Value="1" Unit="stamina" />
  <!-- However slow the rival or long the clock, so that nobody is held in a race for ever. -->
  <Parameter Name="Seconds after which any race is lost" Value="300" Unit="s" />
</Tuning>
