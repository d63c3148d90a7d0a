{{- /* Not in crds/, from where Helm would never upgrade ours, and might apply them over upstream's. */}}
{{- $files := list }}
{{- if .Values.crds.install }}{{ $files = append $files "files/crds.yaml" }}{{ end }}
{{- if .Values.crds.gitRepository }}{{ $files = append $files "files/gitrepository-crd.yaml" }}{{ end }}
{{- range $file := $files }}
{{- range regexSplit "(?m)^---\\s*$" ($.Files.Get $file) -1 }}
{{- $crd := fromYaml . }}
{{- with $crd.Error }}{{ fail (printf "%s: %s" $file .) }}{{ end }}
{{- if $crd }}
{{- $installed := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" $crd.metadata.name }}
{{- $marks := dig "metadata" "annotations" dict $installed }}
{{- $ours := and (eq (get $marks "meta.helm.sh/release-name") $.Release.Name) (eq (get $marks "meta.helm.sh/release-namespace") $.Release.Namespace) }}
{{- if or (not $installed) $ours }}
---
{{- /* Deleting a CRD deletes its objects, and some of those destroy their resources as they go. */}}
{{ merge $crd (dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Delete=false,Prune=false"))) | toYaml }}
{{- else if and (hasPrefix "tf." $crd.spec.group) (has "terraform-operator" $.Values.families) }}
{{- range $installed.spec.versions }}
{{- $status := dig "schema" "openAPIV3Schema" "properties" "status" dict . }}
{{- if and .storage $status.properties (not $status.properties.conditions) (not (get $status "x-kubernetes-preserve-unknown-fields")) }}
  {{- fail (printf "The CRD %s is Terraform-Operator's own, which would drop each object's conditions and held plan. Stop that controller and run kubectl apply -f sdk-kubernetes/deploy/terraform/crds.yaml, or set 'families={tf-controller}'. Do not delete the CRD." $crd.metadata.name) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
