<Tuning>
  <!-- The second story: its loads, its people and its trials. "Words per breath" is in staging.xml. -->

  <!-- The Wind behind him, in the prologue: his own line, lifted. -->
  <Curve Name="Tailwind: Max speed per stamina" Input="0 0.4 0.7 1" Output="24 27 33 40" InputUnit="stamina" OutputUnit="km/h" />
  <!-- Too short for any run of his own, and for a walk with her help. -->
  <Parameter Name="Seconds the whole causeway stays dry" Value="6" Unit="s" />

  <!-- Enough for four words, so that his first reply to the purser is cut. -->
  <Parameter Name="Stamina at the top of the gangplank" Value="0.05" Unit="stamina" />

  <!-- The hive. Sweat excites the bees, so the less breath he has, the faster he goes. -->
  <Curve Name="Bees: Max speed per stamina" Input="0 0.3 0.6 1" Output="40 35 15 10" InputUnit="stamina" OutputUnit="km/h" />
  <!-- They keep him sweating, which leaves time to aim after pulling the lever. -->
  <Parameter Name="Bees: Stamina regained per second standing" Value="0.15" Unit="a second" />
  <!-- Even spent, a walk is too slow for the bridge. -->
  <Parameter Name="Bees: Walking share of max speed per stamina" Value="0.5" Unit="share" />
  <!-- It should beat a fresh man with or without bees, and lose to a spent one with them. -->
  <Parameter Name="Seconds the swing bridge stays in line" Value="3.2" Unit="s" />

  <!-- The millstone: one speed, and at a walk it is Ulises's. -->
  <Curve Name="Millstone: Max speed per stamina" Input="0 1" Output="8 9" InputUnit="stamina" OutputUnit="km/h" />
  <Curve Name="Millstone: Walking share of max speed per stamina" Input="0 1" Output="0.45 0.4" InputUnit="stamina" OutputUnit="share" />
  <Parameter Name="Millstone: Walking stride length" Value="0.7" Unit="m" />
  <Parameter Name="Millstone: Running stride length" Value="1.3" Unit="m" />

  <!-- The sail. Its speed is read at the Wind's stamina, and it costs him none of his own, even uphill. -->
  <Curve Name="Sail: Max speed per stamina" Input="0 1" Output="14 32" InputUnit="the Wind's stamina" OutputUnit="km/h" />
  <Parameter Name="Sail: Walking share of max speed per stamina" Value="0.55" Unit="share" />
  <Parameter Name="Sail: Stamina lost per second running" Value="0" Unit="a second" />
  <Curve Name="Sail: Speed share per slope" Input="0 1" Output="1 1" InputUnit="rise" OutputUnit="share" />
  <!-- She blows until she is spent, and rests until she is fresh. -->
  <Parameter Name="Gale: Stamina lost per second running" Value="0.25" Unit="a second" />
  <Parameter Name="Gale: Stamina regained per second standing" Value="0.33" Unit="a second" />

  <!-- The sail in a race. Running tires him, and with no breath he cannot pick up speed, so he misses the next gust. -->
  <Curve Name="Racing sail: Max speed per stamina" Input="0 1" Output="8 40" InputUnit="the Wind's stamina" OutputUnit="km/h" />
  <Parameter Name="Racing sail: Walking share of max speed per stamina" Value="0.55" Unit="share" />
  <Parameter Name="Racing sail: Stamina lost per second running" Value="0.25" Unit="a second" />
  <Parameter Name="Racing sail: Stamina regained per second walking" Value="0.3" Unit="a second" />
  <Curve Name="Racing sail: Acceleration" Input="0 0.1 0.3" Output="0.05 0.5 28" InputUnit="stamina" OutputUnit="m/s²" />
  <!-- His own legs, the day after the first race. -->
  <Curve Name="Stiff: Max speed per stamina" Input="0 0.4 0.7 0.8 1" Output="10 11 15 19 22" InputUnit="stamina" OutputUnit="km/h" />
  <!-- Senator after a night's training. She should beat any run without the sail, and a plain run or walk with it. -->
  <Curve Name="Recount: Max speed per stamina" Input="0 1" Output="15 18.5" InputUnit="stamina" OutputUnit="km/h" />

  <!-- The Mayor's stair. How much it tires him is its rise, in its geometry.ron. -->
  <Parameter Name="Slowest that is not standing on the stair" Value="1.5" Unit="km/h" />
  <!-- Without the sail he is a word short, however cleverly he pauses. -->
  <Parameter Name="Most stamina left by the town hall door" Value="0.93" Unit="stamina" />

  <!-- The procession. Only a spent run is slow enough. -->
  <Parameter Name="Fastest a bearer may go" Value="11" Unit="km/h" />
  <Parameter Name="Furthest a bearer strays" Value="6" Unit="m" />
  <Curve Name="Procession: Max speed per stamina" Input="0 1" Output="9.6 9.6" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Procession: Walking share of max speed per stamina" Value="1" Unit="share" />
  <!-- Under the pole he gets no rest, so a slow start does not undo his preparation. -->
  <Parameter Name="Bearer: Stamina regained per second standing" Value="0.03" Unit="a second" />

  <!-- Ulises under way, crate and all. -->
  <Curve Name="Voyager: Max speed per stamina" Input="0 1" Output="3.8 3.8" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Voyager: Walking share of max speed per stamina" Value="1" Unit="share" />
  <Parameter Name="Furthest Ulises lets him stray" Value="3" Unit="m" />
  <Parameter Name="Slowest that is not arriving" Value="1" Unit="km/h" />
  <!-- Under Pepe's slowest walk, which is 7. -->
  <Parameter Name="Fastest that is not fleeing" Value="6" Unit="km/h" />

  <!-- Footwriting. -->
  <Parameter Name="Seconds between drips" Value="0.5" Unit="s" />
  <!-- Pepe's method: he runs down to the first, and walks up to the second. -->
  <Parameter Name="Stamina at which the method walks" Value="0.7" Unit="stamina" />
  <Parameter Name="Stamina at which the method runs" Value="0.99" Unit="stamina" />
  <!-- The thief has his curve at half the size. -->
  <Curve Name="Thief: Max speed per stamina" Input="0 0.4 0.7 0.8 1" Output="5 6 9 12.5 15" InputUnit="stamina" OutputUnit="km/h" />
  <Curve Name="Thief: Walking share of max speed per stamina" Input="0 1" Output="0.7 0.4" InputUnit="stamina" OutputUnit="share" />
  <!-- The doctor does not tire. -->
  <Parameter Name="Call-out: Stamina lost per second running" Value="0" Unit="a second" />
  <!-- Bruna: a burst and a puddle. -->
  <Curve Name="Burst: Max speed per stamina" Input="0 0.2 1" Output="0.3 20 30" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Burst: Stamina lost per second running" Value="0.4" Unit="a second" />
  <!-- Too short for a plain run or a plain walk. -->
  <Parameter Name="Seconds for his best fifty metres" Value="13.2" Unit="s" />

  <!-- The last walk. The mole's faint slope stands for the wind: against it, even a walk costs breath. -->
  <Curve Name="Headwind: Max speed per stamina" Input="0 1" Output="10 16" InputUnit="stamina" OutputUnit="km/h" />
  <Curve Name="Headwind: Walking share of max speed per stamina" Input="0 0.5 1" Output="0.8 0.62 0.5" InputUnit="stamina" OutputUnit="share" />
  <Curve Name="Headwind: Speed share per slope" Input="-0.0005 0" Output="1.5 1" InputUnit="rise" OutputUnit="share" />
  <Curve Name="Headwind: Stamina drain share per slope" Input="0 0.0005" Output="1 1.6" InputUnit="rise" OutputUnit="share" />
  <Curve Name="Hurrying: Max speed per stamina" Input="0 1" Output="10 10" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Hurrying: Walking share of max speed per stamina" Value="0.8" Unit="share" />
  <Parameter Name="Furthest she can hear him" Value="5" Unit="m" />
  <!-- Two words short. -->
  <Parameter Name="Most stamina left after the chase" Value="0.9" Unit="stamina" />

  <!-- He has forgotten how legs work. -->
  <Curve Name="Mayor: Max speed per stamina" Input="0 1" Output="7 11" InputUnit="stamina" OutputUnit="km/h" />
  <!-- She glides. -->
  <Curve Name="Melisa: Max speed per stamina" Input="0 1" Output="8 12" InputUnit="stamina" OutputUnit="km/h" />
  <!-- The same pace for eleven years. -->
  <Curve Name="Anselmo: Max speed per stamina" Input="0 1" Output="18 18" InputUnit="stamina" OutputUnit="km/h" />
</Tuning>
