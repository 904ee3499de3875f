<doxygenlayout version="1.0">
  <!-- Each page begins with its description and example, and the lists of members follow. -->
  <navindex>
    <tab type="mainpage" title="Overview"/>
    <tab type="modules" title="Subjects" intro="The whole interface, by subject."/>
    <tab type="namespacelist" title="Namespaces" intro="All of cleat is in these namespaces."/>
    <tab type="classlist" title="Classes" intro="Every class and struct."/>
    <tab type="namespacemembers" title="Functions" intro="Every free function, type alias, enum and constant."/>
    <tab type="filelist" title="Headers" intro="Every public header."/>
  </navindex>
  <class>
    <detaileddescription title="Description"/>
    <includes/>
    <inheritancegraph visible="yes"/>
    <memberdecl>
      <publictypes title="Types"/>
      <publicattributes title="Fields"/>
      <publicmethods title="Member functions"/>
      <publicstaticmethods title="Static member functions"/>
      <protectedmethods title="Protected member functions"/>
      <friends title="Operators"/>
    </memberdecl>
    <memberdef>
      <typedefs title="Types in detail"/>
      <variables title="Fields in detail"/>
      <constructors title="Constructors in detail"/>
      <functions title="Member functions in detail"/>
      <related title="Operators in detail"/>
    </memberdef>
  </class>
  <group>
    <detaileddescription title="Description"/>
    <memberdecl>
      <nestedgroups title="Subjects"/>
      <classes/>
      <functions/>
      <defines/>
      <enums/>
      <variables title="Constants"/>
      <typedefs title="Type aliases"/>
      <concepts/>
    </memberdecl>
    <memberdef>
      <functions title="Functions in detail"/>
      <defines title="Macros in detail"/>
      <enums title="Enumerations in detail"/>
      <variables title="Constants in detail"/>
      <typedefs title="Type aliases in detail"/>
    </memberdef>
  </group>
  <namespace>
    <detaileddescription title="Description"/>
    <memberdecl>
      <nestednamespaces/>
      <classes/>
      <functions/>
      <enums/>
      <variables title="Constants"/>
      <typedefs title="Type aliases"/>
      <concepts/>
    </memberdecl>
  </namespace>
  <concept>
    <detaileddescription title="Description"/>
    <includes/>
    <definition/>
  </concept>
  <file>
    <detaileddescription title="Description"/>
    <memberdecl>
      <classes/>
      <functions/>
      <defines/>
      <enums/>
      <variables title="Constants"/>
      <typedefs title="Type aliases"/>
      <concepts/>
    </memberdecl>
  </file>
</doxygenlayout>
