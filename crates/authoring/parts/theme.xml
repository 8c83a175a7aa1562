<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Plain"><a:themeElements>
<a:clrScheme name="Plain">
  <a:dk1><a:srgbClr val="22272E"/></a:dk1>
  <a:lt1><a:srgbClr val="FFFFFF"/></a:lt1>
  <a:dk2><a:srgbClr val="1F3A5F"/></a:dk2>
  <a:lt2><a:srgbClr val="E9EEF5"/></a:lt2>
  <a:accent1><a:srgbClr val="2B6CB0"/></a:accent1>
  <a:accent2><a:srgbClr val="D9822B"/></a:accent2>
  <a:accent3><a:srgbClr val="2F855A"/></a:accent3>
  <a:accent4><a:srgbClr val="805AD5"/></a:accent4>
  <a:accent5><a:srgbClr val="C53030"/></a:accent5>
  <a:accent6><a:srgbClr val="718096"/></a:accent6>
  <a:hlink><a:srgbClr val="0B5CAD"/></a:hlink>
  <a:folHlink><a:srgbClr val="6B46C1"/></a:folHlink>
</a:clrScheme>
<a:fontScheme name="Plain">
  <a:majorFont><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/></a:majorFont>
  <a:minorFont><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/></a:minorFont>
</a:fontScheme>
<a:fmtScheme name="Plain">
  <a:fillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill><a:solidFill><a:schemeClr val="phClr"/></a:solidFill><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:fillStyleLst>
  <a:lnStyleLst><a:ln w="6350"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln><a:ln w="12700"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln><a:ln w="19050"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln></a:lnStyleLst>
  <a:effectStyleLst><a:effectStyle><a:effectLst/></a:effectStyle><a:effectStyle><a:effectLst/></a:effectStyle><a:effectStyle><a:effectLst/></a:effectStyle></a:effectStyleLst>
  <a:bgFillStyleLst><a:solidFill><a:schemeClr val="phClr"/></a:solidFill><a:solidFill><a:schemeClr val="phClr"/></a:solidFill><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:bgFillStyleLst>
</a:fmtScheme>
</a:themeElements></a:theme>
