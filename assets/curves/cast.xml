<Tuning>
  <!-- How the others move. Any entry of pepe.xml or movement.xml can be given here, after a colon and the name that
       "curves" gives them in levels/game.ron. -->

  <!-- She is never hurried, and takes small, correct steps. -->
  <Curve Name="Remedios: Max speed per stamina" Input="0 1" Output="8 13" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Remedios: Walking stride length" Value="0.8" Unit="m" />

  <!-- Half asleep, except when there is a door to lock. -->
  <Curve Name="Bruna: Max speed per stamina" Input="0 1" Output="9 16" InputUnit="stamina" OutputUnit="km/h" />

  <!-- He thinks about each step. -->
  <Curve Name="Nico: Max speed per stamina" Input="0 1" Output="8 14" InputUnit="stamina" OutputUnit="km/h" />

  <!-- In theory. -->
  <Curve Name="Ulises: Max speed per stamina" Input="0 1" Output="4 7" InputUnit="stamina" OutputUnit="km/h" />

  <!-- An athlete, and wants it known. -->
  <Curve Name="Soplo: Max speed per stamina" Input="0 1" Output="20 26" InputUnit="stamina" OutputUnit="km/h" />

  <!-- The goat race. She runs all the way, never fast, and hardly tires: about 17.5 seconds to the flag.
       That should beat a Pepe who only runs or only walks, and lose to one who does each in turn. -->
  <Curve Name="Senator: Max speed per stamina" Input="0 1" Output="12 14.7" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Senator: Stamina lost per second running" Value="0.012" Unit="a second" />
  <!-- Even her walk is a canvass at speed, on four short legs. -->
  <Curve Name="Senator: Walking share of max speed per stamina" Input="0 1" Output="0.8 0.8" InputUnit="stamina" OutputUnit="share" />
  <Parameter Name="Senator: Running stride length" Value="1.6" Unit="m" />

  <!-- Should she ever get up. -->
  <Curve Name="Quima: Max speed per stamina" Input="0 1" Output="8 15" InputUnit="stamina" OutputUnit="km/h" />

  <!-- Still walking into a gale that isn't there. -->
  <Curve Name="Severo: Max speed per stamina" Input="0 1" Output="7 12" InputUnit="stamina" OutputUnit="km/h" />

  <!-- A march, in armour a size too large. -->
  <Curve Name="Baltasar: Max speed per stamina" Input="0 1" Output="9 15" InputUnit="stamina" OutputUnit="km/h" />

  <!-- Indoors, and in slippers. She drifts up to speed. -->
  <Curve Name="Wind: Max speed per stamina" Input="0 1" Output="6 16" InputUnit="stamina" OutputUnit="km/h" />
  <Parameter Name="Wind: Acceleration" Value="6" Unit="m/s²" />

  <!-- Pepe without his satchel gets his breath back as fast as at sea level. The rest of "Light" is in pepe.xml;
       this entry is here so that a pepe.xml of one curve is still enough to play by. -->
  <Parameter Name="Light: Stamina regained per second standing" Value="0.3" Unit="a second" />
</Tuning>
