<Tuning>
  <!-- How Pepe moves on the summit, whose room.ron says curves: "Thin air".
       Any number of pepe.xml or movement.xml can be given here, with "Thin air: " before its name.
       Whatever is left out is the same as at sea level. No trial is run up here, so these are free to play with. -->

  <!-- His top speed, from no breath left (0) to fully rested (1). At sea level it rises to 30. -->
  <Curve Name="Thin air: Max speed per stamina" Input="0 0.4 0.7 1" Output="9 10 13 19" InputUnit="stamina" OutputUnit="km/h" />
  <!-- A larger share of that lower speed, so that walking still does not drag. -->
  <Curve Name="Thin air: Walking share of max speed per stamina" Input="0 1" Output="0.85 0.55" InputUnit="stamina" OutputUnit="share" />

  <!-- At 0.35, a full tank lasts under 3 seconds. -->
  <Parameter Name="Thin air: Stamina lost per second running" Value="0.35" Unit="a second" />
  <!-- It comes back at about half the usual rate. -->
  <Parameter Name="Thin air: Stamina regained per second walking" Value="0.04" Unit="a second" />
  <Parameter Name="Thin air: Stamina regained per second standing" Value="0.18" Unit="a second" />
</Tuning>
